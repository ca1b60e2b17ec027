"""Asking language models dependably: providers, health, breaker, router and curator."""
