"""``/api/packs``."""

from fastapi import APIRouter

router = APIRouter()
