package dev.tripcount.access;

import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import java.text.Normalizer;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.stereotype.Service;

/** Gives each person whom the provider vouches for an account. It goes by their subject, so a name takes over no other's. */
@Service
record OidcAccounts(JdbcClient jdbc, Writes writes, Accounts accounts, Roles roles, OidcSettings settings) {

    private static final int LONGEST_NAME = 90;

    /** Makes the account if it is new, and records their groups. */
    Caller signIn(OidcUser user, Set<String> groups) {
        String subject = Sha256.of(settings.issuer(), user.getSubject());
        String name = find(subject)
                .orElseGet(() ->
                        writes.get(Locks.accounts(), () -> find(subject).orElseGet(() -> add(subject, user))));
        roles.setGroups(name, groups);
        return Caller.person(name, accounts.stamp(name).orElse(""));
    }

    /** Records what a renewal says. False if it is about someone else. */
    boolean renew(String name, OidcProvider.Renewed renewed) {
        if (renewed.subject() != null
                && !find(Sha256.of(settings.issuer(), renewed.subject())).equals(Optional.of(name))) {
            return false;
        }
        if (renewed.groups() != null) {
            roles.setGroups(name, renewed.groups());
        }
        return true;
    }

    private Optional<String> find(String subject) {
        return jdbc.sql("select name from account where subject = ?")
                .param(subject)
                .query(String.class)
                .optional();
    }

    private String add(String subject, OidcUser user) {
        String wanted = Stream.of(user.getPreferredUsername(), user.getEmail(), user.getFullName())
                .filter(Objects::nonNull)
                .map(text -> Normalizer.normalize(text, Normalizer.Form.NFD)
                        .replaceAll("\\p{M}", "")
                        .replaceAll("[^A-Za-z0-9._@-]+", "-")
                        .replaceFirst("^[._@-]+", ""))
                .filter(text -> !text.isEmpty())
                .map(text -> text.substring(0, Math.min(text.length(), LONGEST_NAME)))
                .findFirst()
                .orElse("user");
        String name = Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? wanted : wanted + "-" + number)
                .filter(free -> !Accounts.isReserved(free)
                        && accounts.namedInAnyCase(free).isEmpty())
                .findFirst()
                .orElseThrow();
        jdbc.sql("insert into account (name, password_hash, created_at, subject) values (?, ?, ?, ?)")
                .params(name, Accounts.NO_PASSWORD + Ids.next(), Ids.now().atOffset(ZoneOffset.UTC), subject)
                .update();
        return name;
    }
}
