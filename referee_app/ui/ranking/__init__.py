"""Explaining ranks, and deciding ties."""
