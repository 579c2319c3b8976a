"""The files that people bring and take away: reviews in, spreadsheets out."""
