"""What every figure is made of. Views here turn plain state into markup or pixels."""
