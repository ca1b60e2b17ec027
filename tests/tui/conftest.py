from tests.screens import folder, mouth, quick_rounds, settings, whisper_on_demand  # noqa: F401
