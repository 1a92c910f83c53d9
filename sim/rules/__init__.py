"""The rule systems as pure functions: numbers in, result out."""
