"""From Japanese text to words, compounds, bunsetsu and dependencies."""
