from tests.desk import desk, running_desk  # noqa: F401
