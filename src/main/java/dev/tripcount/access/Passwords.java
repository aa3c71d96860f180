package dev.tripcount.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.storage.Sha256;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.stereotype.Component;

/** Checks a name and a password, and makes those who keep failing wait, twice as long each time. */
@Component
class Passwords implements AuthenticationProvider {
    private static final int FREE_TRIES_FROM_ONE_ADDRESS = 5;
    /** Higher, so that a stranger cannot easily lock someone out; but addresses can be many, or forged. */
    private static final int FREE_TRIES_IN_ALL = 50;

    private static final int MOST_DOUBLINGS = 8;

    private record Failures(int count, Instant waitUntil) {}

    private final Accounts accounts;
    private final Cache<String, Failures> failures = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    Passwords(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public Authentication authenticate(Authentication attempt) {
        String address = attempt.getDetails() instanceof WebAuthenticationDetails web ? web.getRemoteAddress() : "";
        Map<String, Integer> freeTries = Map.of(
                Sha256.of(attempt.getName(), address),
                FREE_TRIES_FROM_ONE_ADDRESS,
                Sha256.of(attempt.getName()),
                FREE_TRIES_IN_ALL);
        if (failures.getAllPresent(freeTries.keySet()).values().stream()
                .anyMatch(past -> Instant.now().isBefore(past.waitUntil()))) {
            throw new LockedException("Too many failed sign-ins. Wait a little, and try again.");
        }
        Optional<Caller> caller = accounts.signIn(attempt.getName(), String.valueOf(attempt.getCredentials()));
        if (caller.isEmpty()) {
            freeTries.forEach((key, free) ->
                    failures.asMap().compute(key, (same, past) -> failed(past == null ? 1 : past.count() + 1, free)));
            throw new BadCredentialsException("The name or the password is wrong.");
        }
        failures.invalidateAll(freeTries.keySet());
        return caller.get().authenticated();
    }

    private static Failures failed(int count, int free) {
        return new Failures(
                count, Instant.now().plusSeconds(count < free ? 0 : 2L << Math.min(count - free, MOST_DOUBLINGS)));
    }

    @Override
    public boolean supports(Class<?> kind) {
        return kind == UsernamePasswordAuthenticationToken.class;
    }
}
