"""The keys of a scenario, by subject. Their descriptions reach editors in the JSON Schema."""
