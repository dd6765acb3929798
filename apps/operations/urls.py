from django.urls import path

from apps.operations import health

urlpatterns = [
    path("healthz", health.HealthView.as_view()),
    path("readyz", health.ReadinessView.as_view()),
]
