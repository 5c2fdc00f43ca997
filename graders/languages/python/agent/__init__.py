"""The programs that run inside the sandbox: `server` holds a submission, `checker` compiles one.

Start-up is paid for every submission, so the server's modules import only what is built in or
written in C. That is also why `typing` is imported for the type checker alone.
"""
