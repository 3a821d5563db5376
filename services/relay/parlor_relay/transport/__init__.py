"""Bytes on sockets: WebSocket frames and the link to Redis.

The relay uses the internals of websockets and redis-py only in this package.
tests/relay/test_internals.py fails when an upgrade changes one.
"""
