package dev.tripcount.run.upload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.web.Problem;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class UploadQueueTest {
    @Test
    void pastTheQueueAnUploadIsToldToRetry() throws IOException {
        UploadQueue uploadQueue = new UploadQueue(new LimitSettings(
                DataSize.ofMegabytes(1),
                null,
                null,
                null,
                null,
                null,
                1,
                0,
                1,
                DataSize.ofBytes(1),
                DataSize.ofBytes(1)));
        assertThatThrownBy(() -> uploadQueue.admit(1, () -> uploadQueue.admit(1, () -> "second")))
                .isInstanceOfSatisfying(Problem.class, busy -> {
                    assertThat(busy.getStatusCode().value()).isEqualTo(503);
                    assertThat(busy.getHeaders().getFirst("Retry-After")).isEqualTo("5");
                });
        assertThat(uploadQueue.admit(1, () -> "later")).isEqualTo("later");
        assertThat(uploadQueue.admit(1 << 20, () -> uploadQueue.admit(1, () -> "small")))
                .isEqualTo("small");
    }
}
