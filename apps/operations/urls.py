from django.urls import path

from apps.operations import health, metrics

urlpatterns = [
    path("healthz", health.HealthView.as_view()),
    path("readyz", health.ReadinessView.as_view()),
    path("metrics", metrics.MetricsView.as_view()),
]
