"""The paper, written to be read: start with `network`, then `squash`, `routing` and `loss`."""
