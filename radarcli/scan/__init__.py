"""The cascade that scores names and reports the bad ones."""
