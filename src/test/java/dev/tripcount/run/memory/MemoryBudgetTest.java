package dev.tripcount.run.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.web.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryBudgetTest {

    private final ExecutorService other = Executors.newSingleThreadExecutor();

    @AfterEach
    void stop() {
        other.shutdownNow();
    }

    private MemoryBudget.Lease heldByAnother(MemoryBudget budget, long own, Map<String, Long> runs) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            MemoryBudget.Lease lease = budget.lease();
                            lease.take(own, runs);
                            return lease;
                        },
                        other)
                .join();
    }

    @Test
    void aRunCountsOnceHoweverManyLookAtItAndOnlyAThreadThatIsAloneMayExceedTheBudget() {
        MemoryBudget budget = new MemoryBudget(100, Duration.ZERO);
        MemoryBudget.Lease page = heldByAnother(budget, 0, Map.of("a", 70L));
        try (MemoryBudget.Lease check = budget.lease()) {
            check.take(10, Map.of("a", 70L));
            assertThat(budget.spare()).isEqualTo(20);
            assertThatThrownBy(() -> check.take(0, Map.of("b", 120L)))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            busy -> assertThat(busy.getStatusCode().value()).isEqualTo(503));
            assertThat(budget.spare()).isEqualTo(20);

            page.close();
            check.take(0, Map.of("b", 120L));
            assertThat(budget.isHeld("a")).isFalse();
        }
        assertThat(budget.spare()).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCheckWaitsForAnUploadAndAnUploadForACheck(boolean uploadIsFirst) {
        MemoryBudget budget = new MemoryBudget(100, Duration.ofMinutes(1));
        MemoryBudget.Lease first =
                uploadIsFirst ? heldByAnother(budget, 60, Map.of()) : heldByAnother(budget, 0, Map.of("a", 60L));
        Thread second = new Thread(() -> {
            MemoryBudget.Lease lease = budget.lease();
            if (uploadIsFirst) {
                lease.take(0, Map.of("b", 70L));
            } else {
                lease.growTo(10);
                lease.growTo(70);
            }
        });
        second.start();
        Awaitility.await().until(() -> second.getState() == Thread.State.TIMED_WAITING);

        first.close();

        Awaitility.await().until(() -> budget.spare() == 30);
    }

    @Test
    @Timeout(30)
    void twoUploadsNeverWaitForEachOther() {
        MemoryBudget budget = new MemoryBudget(100, Duration.ofHours(1));
        heldByAnother(budget, 60, Map.of());
        try (MemoryBudget.Lease upload = budget.lease()) {
            upload.growTo(30);
            assertThatThrownBy(() -> upload.growTo(50)).isInstanceOf(Problem.class);
        }
    }
}
