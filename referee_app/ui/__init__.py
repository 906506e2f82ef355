"""All of Qt: the window, printing and PDF."""
