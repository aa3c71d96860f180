package dev.tripcount.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Project;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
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

/** Users, and their roles in projects. The admin is no row: that password is a setting. */
@Service
class Accounts {
    static final String ADMIN = "admin";

    private static final int SHORTEST_PASSWORD = 10;
    private static final int BCRYPT_BYTES = 72;

    public enum Role {
        VIEWER(Permission.READ),
        MAINTAINER(Permission.MAINTAIN);

        private final Permission permission;

        Role(Permission permission) {
            this.permission = permission;
        }
    }

    public record User(String name, Instant createdAt, Map<String, Role> roles) {}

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
                        && passwords.matches(password, hash(name).orElseGet(decoy));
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

    private static boolean isName(String name) {
        return name.matches("[A-Za-z0-9][A-Za-z0-9._@-]{0,99}");
    }

    Permission permission(String name, @Nullable String project) {
        if (name.equals(ADMIN)) {
            return Permission.ADMINISTER;
        }
        return jdbc.sql("select role from membership where account = ? and project = ?")
                .params(name, requireNonNullElse(project, ""))
                .query(String.class)
                .optional()
                .map(role -> Role.valueOf(role).permission)
                .orElse(Permission.ENTER);
    }

    List<User> all() {
        Map<String, User> users = new TreeMap<>();
        jdbc.sql(
                        "select a.name, a.created_at, m.project, m.role from account a left join membership m on m.account = a.name")
                .query(row -> {
                    Instant created = row.getObject(2, OffsetDateTime.class).toInstant();
                    User user =
                            users.computeIfAbsent(row.getString(1), name -> new User(name, created, new TreeMap<>()));
                    if (row.getString(3) != null) {
                        user.roles().put(row.getString(3), Role.valueOf(row.getString(4)));
                    }
                });
        return List.copyOf(users.values());
    }

    void add(String name, @Nullable String password) {
        writes.run(() -> {
            if (hash(name).isPresent()) {
                throw Problem.conflict("There is a user " + Words.quoted(name)
                        + " already. To give them a new password, use their own form.");
            }
            put(name, password);
        });
    }

    void setPassword(String name, @Nullable String password) {
        put(existing(name), password);
    }

    /** Adds a user, or gives one a new password. */
    void put(String name, @Nullable String password) {
        if (!isName(name) || Stream.of(ADMIN, "anonymous", "retention").anyMatch(name::equalsIgnoreCase)) {
            throw Problem.badRequest("The user name " + Words.quoted(name)
                    + " is reserved, or is not up to 100 letters, digits and . _ @ -");
        }
        if (password == null
                || password.length() < SHORTEST_PASSWORD
                || password.getBytes(UTF_8).length > BCRYPT_BYTES) {
            throw Problem.badRequest("A password must have at least " + SHORTEST_PASSWORD + " characters, and at most "
                    + BCRYPT_BYTES + " bytes.");
        }
        String hash = requireNonNull(passwords.encode(password));
        writes.run(() -> {
            if (jdbc.sql("update account set password_hash = ? where name = ?")
                            .params(hash, name)
                            .update()
                    == 0) {
                jdbc
                        .sql("select name from account where lower(name) = lower(?)")
                        .param(name)
                        .query(String.class)
                        .list()
                        .stream()
                        .findAny()
                        .ifPresent(other -> {
                            throw Problem.conflict("There is a user " + Words.quoted(other)
                                    + " already, and names may not differ only in case.");
                        });
                jdbc.sql("insert into account (name, password_hash, created_at) values (?, ?, ?)")
                        .params(name, hash, Ids.now().atOffset(ZoneOffset.UTC))
                        .update();
            }
        });
    }

    /** @return how many of their tokens met that fate */
    int delete(String name, Tokens.Fate fate) {
        return writes.get(() -> {
            jdbc.sql("delete from account where name = ?").param(existing(name)).update();
            return tokens.settle(name, null, fate);
        });
    }

    /**
     * A null role takes the user out of the project. Only a maintainer keeps the tokens that they made there.
     *
     * @return how many tokens met that fate
     */
    int setRole(String name, Project project, @Nullable Role role, Tokens.Fate fate) {
        return writes.get(() -> {
            jdbc.sql("delete from membership where account = ? and project = ?")
                    .params(existing(name), project.name())
                    .update();
            if (role != null) {
                jdbc.sql("insert into membership (account, project, role) values (?, ?, ?)")
                        .params(name, project.name(), role.name())
                        .update();
            }
            return role == Role.MAINTAINER ? 0 : tokens.settle(name, project.name(), fate);
        });
    }

    private String existing(String name) {
        if (hash(name).isEmpty()) {
            throw Problem.notFound("There is no user " + Words.quoted(name) + ". Add the user first.");
        }
        return name;
    }
}
