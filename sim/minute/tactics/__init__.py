"""What sensible players would do: the policy that gives an automatic sneaker its orders."""
