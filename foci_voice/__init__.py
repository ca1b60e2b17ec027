"""Catalogue photographs by voice."""
