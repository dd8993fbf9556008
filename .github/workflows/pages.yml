name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .ci/run

  # This job and the next run beside the others, and do not hold up publishing.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      # PyTorch's own index has the build for processors alone. PyPI's brings gigabytes of CUDA.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python build.py check -k "not shakespeare" # That text is not in the repository.

  browsers:
    runs-on: ubuntu-latest
    container: node:22-bookworm # Debian, whose Firefox and WebKit the checks install.
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # One check builds the last release, to open what that stored.
      - run: apt-get update -qq && apt-get install -qq --yes python3-venv
      - run: python3 build.py browsers
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: side-by-side
          path: screenshots

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - run: python build.py build --out dist --url "$SITE_URL" ${NO_ANSWERS:+--no-answers}
        env:
          NO_ANSWERS: ${{ vars.NO_ANSWERS }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
