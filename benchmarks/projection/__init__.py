"""The figures of docs/projection.md."""
