"""Exam questions that no two students share, and their pages."""
