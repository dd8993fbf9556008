"""Python that the reader can edit and run.

The code runs in a worker (`running`), which reports back in plain data. On the page a `Cell` keeps
the text, and draws those reports (`results`). Nothing that the reader wrote runs on the page.
"""
