from django.urls import path

from apps.analysis.records import RecordsView
from apps.analysis.threats import ThreatsView

urlpatterns = [
    path("threats", ThreatsView.as_view()),
    path("records", RecordsView.as_view()),
]
