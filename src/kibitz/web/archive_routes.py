"""Exporting and importing a match."""

from fastapi import APIRouter

router = APIRouter()
