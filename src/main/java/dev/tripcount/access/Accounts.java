package dev.tripcount.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.bcrypt.BCrypt;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Users. The admin is no row: that password is a setting. */
@Service
class Accounts {
    static final String ADMIN = "admin";

    /** In place of the password hash of someone who signs in through the provider. Random digits follow. */
    static final String NO_PASSWORD = "none:";

    private static final int SHORTEST_PASSWORD = 10;
    private static final int BCRYPT_BYTES = 72;

    /**
     * @param roles those given to them by name
     * @param groups as the provider last gave them; null for a user with a password
     */
    public record User(
            String name,
            Instant createdAt,
            Map<String, Role> roles,
            @Nullable List<String> groups) {}

    private final PasswordEncoder passwords = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private final Supplier<String> decoy = SingletonSupplier.of(() -> passwords.encode(Ids.next()));
    private final String adminPassword;
    private final Supplier<String> adminStamp;
    private final JdbcClient jdbc;
    private final Writes writes;
    private final Tokens tokens;

    Accounts(Environment settings, JdbcClient jdbc, Writes writes, Tokens tokens) {
        this.tokens = tokens;
        this.adminPassword = SignIn.adminPassword(settings);
        // Sessions are stored, so this must be slow to guess from, yet the same on every replica.
        this.adminStamp =
                SingletonSupplier.of(() -> BCrypt.hashpw(Sha256.of(adminPassword), "$2a$10$TripcountSessionStamp."));
        this.jdbc = jdbc;
        this.writes = writes;
    }

    /** An unknown name takes as long as a wrong password. */
    Optional<Caller> signIn(String name, String password) {
        boolean right = name.equals(ADMIN)
                ? !adminPassword.isBlank()
                        && MessageDigest.isEqual(password.getBytes(UTF_8), adminPassword.getBytes(UTF_8))
                : password.getBytes(UTF_8).length <= BCRYPT_BYTES
                        && passwords.matches(
                                password,
                                hash(name)
                                        .filter(hash -> !hash.startsWith(NO_PASSWORD))
                                        .orElseGet(decoy));
        return right ? stamp(name).map(stamp -> Caller.person(name, stamp)) : Optional.empty();
    }

    Optional<String> stamp(String name) {
        return name.equals(ADMIN) ? Optional.of(adminStamp.get()) : hash(name).map(Sha256::of);
    }

    private Optional<String> hash(String name) {
        return isName(name)
                ? jdbc.sql("select password_hash from account where name = ?")
                        .param(name)
                        .query(String.class)
                        .optional()
                : Optional.empty();
    }

    boolean hasPassword(String name) {
        return hash(name).filter(hash -> !hash.startsWith(NO_PASSWORD)).isPresent();
    }

    static boolean isReserved(String name) {
        return Stream.of(ADMIN, "anonymous", "retention").anyMatch(name::equalsIgnoreCase);
    }

    Optional<String> namedInAnyCase(String name) {
        return jdbc.sql("select name from account where lower(name) = lower(?) limit 1")
                .param(name)
                .query(String.class)
                .optional();
    }

    private static boolean isName(String name) {
        return name.matches("[A-Za-z0-9][A-Za-z0-9._@-]{0,99}");
    }

    List<User> all() {
        Map<String, User> users = new TreeMap<>();
        jdbc.sql(
                        "select a.name, a.created_at, m.project, m.role, a.subject from account a left join membership m on m.account = a.name")
                .query(row -> {
                    Instant created = row.getObject(2, OffsetDateTime.class).toInstant();
                    boolean fromProvider = row.getString(5) != null;
                    User user = users.computeIfAbsent(
                            row.getString(1),
                            name -> new User(name, created, new TreeMap<>(), fromProvider ? new ArrayList<>() : null));
                    if (row.getString(3) != null) {
                        user.roles().put(row.getString(3), Role.valueOf(row.getString(4)));
                    }
                });
        jdbc.sql("select account, group_name from account_group order by group_name")
                .query(row -> {
                    User user = users.get(row.getString(1));
                    if (user != null && user.groups() != null) {
                        user.groups().add(row.getString(2));
                    }
                });
        return List.copyOf(users.values());
    }

    void add(String name, @Nullable String password) {
        writes.run(Locks.accounts(), () -> {
            if (hash(name).isPresent()) {
                throw Problem.conflict("There is a user " + Words.quoted(name)
                                + " already. To give them a new password, use their own form.")
                        .at("user");
            }
            put(name, password);
        });
    }

    void setPassword(String name, @Nullable String password) {
        put(existing(name), password);
    }

    /** Adds a user, or gives one a new password. */
    void put(String name, @Nullable String password) {
        if (!isName(name) || isReserved(name)) {
            throw Problem.badRequest("The user name " + Words.quoted(name)
                            + " is reserved, or is not up to 100 letters, digits and . _ @ -")
                    .at("user");
        }
        if (password == null
                || password.length() < SHORTEST_PASSWORD
                || password.getBytes(UTF_8).length > BCRYPT_BYTES) {
            throw Problem.badRequest("A password must have at least " + SHORTEST_PASSWORD + " characters, and at most "
                            + BCRYPT_BYTES + " bytes.")
                    .at("password");
        }
        String hash = requireNonNull(passwords.encode(password));
        writes.run(Locks.accounts(), () -> {
            if (hash(name).isPresent() && !hasPassword(name)) {
                throw Problem.conflict(
                        Words.quoted(name) + " signs in through single sign-on, and can have no password here.");
            }
            if (jdbc.sql("update account set password_hash = ? where name = ?")
                            .params(hash, name)
                            .update()
                    == 0) {
                namedInAnyCase(name).ifPresent(other -> {
                    throw Problem.conflict("There is a user " + Words.quoted(other)
                                    + " already, and names may not differ only in case.")
                            .at("user");
                });
                jdbc.sql("insert into account (name, password_hash, created_at) values (?, ?, ?)")
                        .params(name, hash, Ids.now().atOffset(ZoneOffset.UTC))
                        .update();
            }
        });
    }

    /** @return how many of their tokens met that fate */
    int delete(String name, Tokens.Fate fate) {
        return writes.get(Locks.accounts(), () -> {
            jdbc.sql("delete from account where name = ?").param(existing(name)).update();
            return tokens.settle(name, null, fate);
        });
    }

    String existing(String name) {
        if (hash(name).isEmpty()) {
            throw Problem.notFound("There is no user " + Words.quoted(name) + ". Add the user first.");
        }
        return name;
    }
}
