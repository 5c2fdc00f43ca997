"""The programs that run inside the sandbox: `server` holds a submission, `checker` compiles one.

The server starts once for a submission and runs none of its code. Each fresh state is a fork of it.

Start-up is paid for every submission, so the server's modules import only what is built in or
written in C. That is also why `typing` is imported for the type checker alone.
"""
