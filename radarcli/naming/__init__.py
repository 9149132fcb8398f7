"""Words, perturbations of names, and replacements."""
