package dev.tripcount.notify.outbound;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.springframework.http.HttpHeaders;

/**
 * An HTTP response.
 *
 * @param body truncated to the requested size
 */
public record Answer(int status, HttpHeaders headers, String body) {
    public boolean succeeded() {
        return status / 100 == 2;
    }

    public boolean redirects() {
        return status / 100 == 3;
    }

    public Optional<Duration> retryAfter() {
        return header(HttpHeaders.RETRY_AFTER)
                .map(value -> value.matches("\\d{1,9}")
                        ? Instant.now().plusSeconds(Long.parseLong(value))
                        : DateUtils.parseStandardDate(value))
                .map(time -> Duration.between(Instant.now(), time));
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.getFirst(name));
    }
}
