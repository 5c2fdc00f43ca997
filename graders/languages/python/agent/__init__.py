"""The programs that run inside the sandbox: `server` holds a submission, `checker` compiles one.

The server starts once for a submission and runs none of its code. Each fresh state is a fork of it.

Start-up is paid for every submission, so the server's modules import little but what is built in
or written in C. What a process has only one of, such as `channel`, is made by the module that
defines it.
"""
