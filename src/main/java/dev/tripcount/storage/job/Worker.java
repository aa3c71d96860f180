package dev.tripcount.storage.job;

import static java.util.Objects.requireNonNull;

import dev.tripcount.storage.LockTimeout;
import dev.tripcount.storage.Workers;
import dev.tripcount.storage.blob.BlobStoreDown;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Does the jobs that are due, a few of each kind at a time, and at once any that someone waits for. */
@Component
public class Worker implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration POLLING = Duration.ofMillis(250);
    private static final Duration SHUTDOWN = Duration.ofSeconds(30);

    /** How many of its jobs one waiter starts together. */
    private static final int AT_ONCE = 2;

    /** Enough marks to find other jobs than those that are running. */
    private static final int LOOK_AHEAD = 200;

    private enum Try {
        DONE,
        FAILED,
        NOT_TAKEN
    }

    private final Jobs jobs;
    private final Workers threads;
    private final Supplier<Map<String, JobHandler>> handlers;
    private final Map<Job, CompletableFuture<Try>> running = new ConcurrentHashMap<>();
    private final Semaphore changed = new Semaphore(0);
    private volatile boolean started;
    private CompletableFuture<Void> dispatcher = CompletableFuture.completedFuture(null);

    Worker(Jobs jobs, Workers threads, ObjectProvider<JobHandler> handlers) {
        this.jobs = jobs;
        this.threads = threads;
        // On first use, since a handler may itself wait for jobs.
        this.handlers = SingletonSupplier.of(
                () -> handlers.stream().collect(Collectors.toMap(JobHandler::kind, handler -> handler)));
    }

    /** Returns once each of some jobs is done or has failed, or when the time is up. The caller must hold no lock. */
    public void await(Collection<Job> wanted, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        Deque<Job> left = new ArrayDeque<>(wanted);
        while (!left.isEmpty() && deadline - System.nanoTime() > 0) {
            left.stream().limit(AT_ONCE).skip(1).forEach(this::begin);
            Job job = left.element();
            Try outcome = run(job).copy()
                    .completeOnTimeout(Try.FAILED, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                    .join();
            if (outcome == Try.FAILED || !jobs.isWaiting(job)) {
                left.remove();
            } else if (outcome == Try.NOT_TAKEN) {
                LockSupport.parkNanos(POLLING.toNanos() / 10);
            }
        }
    }

    private void begin(Job job) {
        // A failure is kept with the job's mark.
        var unused = run(job);
    }

    private CompletableFuture<Try> run(Job job) {
        CompletableFuture<Try> attempt = new CompletableFuture<>();
        CompletableFuture<Try> earlier = running.putIfAbsent(job, attempt);
        if (earlier != null) {
            return earlier;
        }
        threads.execute(() -> {
            Try outcome = Try.FAILED;
            try {
                outcome = jobs.claim(job).map(this::attempt).orElse(Try.NOT_TAKEN);
            } catch (DataAccessException outage) {
                LOG.debug("The queue cannot be reached", outage);
            } finally {
                running.remove(job);
                attempt.complete(outcome);
                changed.release(outcome == Try.DONE ? 1 : 0);
            }
        });
        return attempt;
    }

    private Try attempt(Jobs.Marks marks) {
        try {
            requireNonNull(handlers.get().get(marks.job().kind())).run(marks);
            jobs.done(marks);
            return Try.DONE;
        } catch (RuntimeException | VirtualMachineError failure) {
            if (marks.failures() == 0) {
                LOG.warn("{} failed, and will be tried again", marks.job(), failure);
            }
            jobs.failed(marks, reason(failure));
            return Try.FAILED;
        }
    }

    /** Users read it, so it gives only messages that were written for them. */
    private static String reason(Throwable failure) {
        return failure instanceof BlobStoreDown || failure instanceof LockTimeout
                ? String.valueOf(failure.getMessage())
                : "The server's log has the cause.";
    }

    private void dispatch() {
        Instant nextRenewal = Instant.now();
        while (started) {
            try {
                handlers.get().forEach(this::fill);
                if (!running.isEmpty() && Instant.now().isAfter(nextRenewal)) {
                    jobs.renewLeases();
                    nextRenewal = Instant.now().plus(Jobs.LEASE.dividedBy(4));
                }
            } catch (DataAccessException outage) {
                LOG.debug("The queue cannot be reached", outage);
            }
            try {
                if (changed.tryAcquire(POLLING.toMillis(), TimeUnit.MILLISECONDS)) {
                    changed.drainPermits();
                }
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    private void fill(String kind, JobHandler handler) {
        long free = handler.atOnce()
                - running.keySet().stream()
                        .filter(job -> job.kind().equals(kind))
                        .count();
        if (free > 0) {
            jobs.due(kind, LOOK_AHEAD).stream()
                    .distinct()
                    .filter(job -> !running.containsKey(job))
                    .limit(free)
                    .forEach(this::begin);
        }
    }

    @Override
    public void start() {
        started = true;
        dispatcher = CompletableFuture.runAsync(this::dispatch, threads);
    }

    @Override
    public void stop() {
        started = false;
        changed.release();
        dispatcher
                .thenCompose(ended -> CompletableFuture.allOf(running.values().toArray(CompletableFuture[]::new)))
                .completeOnTimeout(null, SHUTDOWN.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public boolean isRunning() {
        return started;
    }

    /** It stops after the web server, whose last requests may still wait for it. */
    @Override
    public int getPhase() {
        return 0;
    }
}
