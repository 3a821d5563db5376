"""The HTTP server that the relay and the web service share, with its limits on each client.

`server.py` runs uvicorn with `bounded_http.py`, which counts every connection in `connections.py`.
Both use uvicorn's internals, and tests/relay/test_internals.py fails when an upgrade changes one.
docs/limits.md lists the bounds.
"""
