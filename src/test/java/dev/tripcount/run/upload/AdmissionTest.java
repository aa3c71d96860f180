package dev.tripcount.run.upload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.web.Problem;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class AdmissionTest {
    @Test
    void pastTheQueueAnUploadIsToldToRetry() throws IOException {
        Admission admission = new Admission(new LimitSettings(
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
        assertThatThrownBy(() -> admission.admit(1, () -> admission.admit(1, () -> "second")))
                .isInstanceOfSatisfying(Problem.class, busy -> {
                    assertThat(busy.getStatusCode().value()).isEqualTo(503);
                    assertThat(busy.getHeaders().getFirst("Retry-After")).isEqualTo("5");
                });
        assertThat(admission.admit(1, () -> "later")).isEqualTo("later");
        assertThat(admission.admit(1 << 20, () -> admission.admit(1, () -> "small")))
                .isEqualTo("small");
    }
}
