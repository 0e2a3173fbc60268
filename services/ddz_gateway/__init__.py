"""The gateway: sockets, HTTP and the web client. It routes and orders, and decides no game."""
