"""Finding a language model that is already running on this machine."""

from foci_voice.agent.config import USUAL_URLS, Provider
from foci_voice.agent.endpoint import Endpoint
from foci_voice.agent.exchange import Fault


def find_local_ollama(url: str = USUAL_URLS["ollama"]) -> list[Provider]:
    """One provider for each model that an Ollama runs on this machine, the largest first."""
    with Endpoint(Provider("ollama", "ollama", url, ""), timeout_s=2) as endpoint:
        try:
            models = endpoint.ollama_models()
        except Fault:
            return []
    usable = [model for model in models if not model.remote_host and "embed" not in model.name]
    usable.sort(key=lambda model: -model.size)
    return [Provider("ollama", "ollama", url, model.name) for model in usable]
