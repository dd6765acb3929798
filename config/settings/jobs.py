"""Periodic and background work."""

from config.settings.environment import env, read_number

GUEST_DAYS = read_number("OPENFOUR_GUEST_DAYS", 90, 1, 36_500)
MINING_SECONDS = read_number("OPENFOUR_MINING_SECONDS", 120, 0, 360_000)
FAIR_PLAY_SECONDS = read_number("OPENFOUR_FAIR_PLAY_SECONDS", 120, 0, 360_000)
PULSE_FILE = env.str("OPENFOUR_PULSE_FILE", "").strip()

# Every process runs the first as it starts. The clock process runs the second regularly, and as it stops.
STORE_CHECK = "apps.operations.consistency.checking.check_stores"
CHECKPOINT_JOB = "apps.operations.consistency.checking.write_checkpoint"

# The clock process's jobs, with the seconds between runs. A job marked `due_when` also waits until it is due.
CLOCK_JOBS = {
    CHECKPOINT_JOB: 1.0,
    "apps.games.services.periodic.process_deadlines": 0.01,
    "apps.core.work.draining.notify_workers": 0.5,
    "apps.core.redis.saved_uptime.save_uptime": 30,
    "apps.games.services.periodic.recover_from_wipe": 0.5,
    "apps.games.services.periodic.refund_downtime": 0.5,
    "apps.matchmaking.seeks.pair_seekers": 0.1,
    "apps.matchmaking.seeks.pair_correspondence_seekers": 0.5,
    "apps.tournaments.services.scheduling.queue_due_tournaments": 1.0,
    "apps.analysis.jobs.store.notify_due_jobs": 2.0,
    "apps.analysis.retention.delete_expired_jobs": 3600,
    "apps.analysis.retention.delete_old_reviews": 3600,
    "apps.analysis.retention.delete_untried_puzzles": 3600,
    "apps.analysis.puzzles.mining.notify_finished_games": 2.0,
    "apps.explorer.endings.queue_endings": 2.0,
    "apps.ratings.ranks.cache_rank_offsets": 30,
    "apps.accounts.sign_in.codes.delete_expired_sign_ins": 3600,
    "apps.accounts.token_refresh.refresh_due_tokens": 0.5,
    "apps.accounts.token_refresh.save_last_uses": 600,
    "apps.members.reconcile.queue_due_players": 2.0,
    "apps.members.lifecycle.lift_expired_penalties": 10,
    "apps.accounts.name_claims.delete_expired_claims": 3600,
    "apps.moderation.services.refunds.queue_refunds": 30,
    "apps.moderation.services.screening.queue_players": 30,
    "apps.moderation.services.screening.notify_due_screenings": 2.0,
    "apps.ratings.replay.queue_replays": 2.0,
    "apps.notifications.delivery.outbox.queue_lost_deliveries": 1.0,
    "apps.oauth.connections.delete_unused_refresh_tokens": 3600,
    "apps.notifications.announcing.games.delete_old_announcements": 3600,
    "apps.operations.cleanup.sweep_guests": 4 * 3600,
    "apps.operations.backups.schedule.take_due_backup": 60,
}
# Each kind of owed work. See apps/core/work/backlog.py.
BACKLOGS = [
    "apps.games.storage.indexes.DEADLINES",
    "apps.games.storage.indexes.COMPUTER_TURNS",
    "apps.games.storage.indexes.UNSAVED",
    "apps.notifications.announcing.games.UNANNOUNCED_GAMES",
    "apps.notifications.announcing.challenges.UNANNOUNCED_CHALLENGES",
    "apps.tournaments.services.scheduling.DUE_TOURNAMENTS",
    "apps.explorer.endings.UNEXPLORED",
    "apps.accounts.tokens.TO_REFRESH",
    "apps.members.reconcile.TO_RECONCILE",
    "apps.ratings.replay.REPLAYS",
    "apps.ratings.replay.REVISED_GAMES",
    "apps.moderation.services.refunds.REFUNDS",
    "apps.moderation.services.screening.SCREENINGS",
    "apps.moderation.services.screening.ROUTINE_SCREENINGS",
    "apps.notifications.delivery.outbox.DELIVERIES",
]
# For each queue, the functions that list the tasks for its fair scheduler to share the CPU between.
TASK_SOURCES = {
    "computer": ["apps.games.services.computer_turns.list_turns"],
    "master": ["apps.games.services.computer_turns.list_turns"],
    "hints": ["apps.analysis.worker.list_jobs"],
    "analysis": [
        "apps.analysis.worker.list_jobs",
        "apps.analysis.worker.list_mining",
        "apps.moderation.worker.list_screenings",
    ],
}
# The background tasks that each web process runs on its event loop.
WEB_LOOPS = [
    "apps.operations.consistency.checking.check_stores_forever",
    "apps.games.services.periodic.record_uptime",
    "apps.accounts.keepalive.extend_for_sockets_forever",
    "apps.accounts.online.renew_leases_forever",
    "apps.accounts.online.restore_leases_forever",
    "apps.operations.announcements.send_changes_forever",
    "apps.core.runtime.garbage.collect_garbage_forever",
]
