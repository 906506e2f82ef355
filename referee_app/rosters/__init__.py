"""Sign-up lists: from a file or pasted text to pairs, and what to check about them."""
