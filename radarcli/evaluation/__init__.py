"""The measurements behind `radar eval`."""
