"""The side trip Pictures: filters that read digits, and a denoiser that draws them."""
