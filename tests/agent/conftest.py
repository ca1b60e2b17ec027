from tests.agent.fixtures import faraway, serve, server  # noqa: F401
