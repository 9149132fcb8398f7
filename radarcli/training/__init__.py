"""The corpus, the training loop and what is trained with them."""
