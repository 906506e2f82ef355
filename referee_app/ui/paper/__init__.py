"""Reports on paper: layout, preview, printing and PDF."""
