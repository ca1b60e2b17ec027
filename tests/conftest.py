import os

import pytest


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's settings, previews or index."""
    monkeypatch.setenv("FOCI_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
    monkeypatch.setenv("FOCI_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FOCI_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr}"
    return report
