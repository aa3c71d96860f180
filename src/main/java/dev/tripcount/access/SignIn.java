package dev.tripcount.access;

import dev.tripcount.storage.Ids;
import dev.tripcount.web.StartRefused;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.commons.io.function.Uncheck;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Settles, before anything listens, whether sign-in is on, and refuses to open a server without it by accident. */
public final class SignIn implements EnvironmentPostProcessor, Ordered {
    static final String PASSWORD = "tripcount.admin-password";

    private static final String PASSWORD_FILE = "tripcount.admin-password-file";
    private static final String ANONYMOUS = "tripcount.allow-anonymous";
    private static final int PASSWORD_BYTES = 12;

    private static final ConfigurationPropertyName PASSWORD_NAME = ConfigurationPropertyName.of(PASSWORD);

    static boolean isOn(Environment settings) {
        return !adminPassword(settings).isBlank();
    }

    public static boolean hasUsers(DataSource database) {
        return !new JdbcTemplate(database)
                .queryForList("select name from account limit 1")
                .isEmpty();
    }

    /** Whether sign-in is off, and nobody has said that it is meant to be. */
    public static boolean isOffUnasked(Environment settings) {
        return !isOn(settings) && !settings.getProperty(ANONYMOUS, Boolean.class, false);
    }

    /** As it was given. Only in a file of settings does a value that is one whole {@code ${…}} stand for another. */
    static String adminPassword(Environment settings) {
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(settings)) {
            ConfigurationProperty given = source.getConfigurationProperty(PASSWORD_NAME);
            if (given != null) {
                String text = given.getValue().toString();
                return source.getUnderlyingSource() instanceof OriginTrackedMapPropertySource
                                && text.matches("\\$\\{[^}]*}")
                        ? settings.getProperty(PASSWORD, "")
                        : text;
            }
        }
        return "";
    }

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment settings, SpringApplication application) {
        boolean anonymous = settings.getProperty(ANONYMOUS, Boolean.class, false);
        String file = settings.getProperty(PASSWORD_FILE, "");
        if (!isOn(settings) && !anonymous && !file.isEmpty()) {
            settings.getPropertySources()
                    .addFirst(new MapPropertySource(
                            "passwordFile", Map.of(PASSWORD, Uncheck.get(() -> passwordIn(Path.of(file))))));
            if (!isOn(settings)) {
                refuse(
                        application,
                        "The admin's password file " + file + " is empty, which would turn sign-in off.",
                        "Put a password in it, or delete it to have one made.");
                return;
            }
        }
        String address = settings.getProperty("server.address", "");
        if (isOn(settings)) {
            // Without sign-in these stay off: a forwarded host name would get past the check against DNS rebinding.
            settings.getPropertySources()
                    .addLast(new MapPropertySource(
                            "signIn",
                            Map.of(
                                    "server.request.header.forwarded.strategy",
                                    "framework",
                                    "server.request.header.forwarded.naming",
                                    "x-forwarded",
                                    "server.request.header.forwarded.use-prefix",
                                    "true",
                                    "tripcount.allowed-hosts",
                                    "*")));
        } else if (!anonymous
                && (address.isEmpty()
                        || !Uncheck.get(() -> InetAddress.getByName(address)).isLoopbackAddress())) {
            refuse(
                    application,
                    "Listening on " + (address.isEmpty() ? "every address" : address)
                            + " without sign-in would let anyone who can reach it read and delete every profile.",
                    "Set " + PASSWORD
                            + " (TRIPCOUNT_ADMINPASSWORD) to turn sign-in on. If something else guards this server, set "
                            + ANONYMOUS + "=true.");
        }
    }

    /** Later, once a failure is explained rather than traced. */
    private static void refuse(SpringApplication application, String cause, String remedy) {
        application.addInitializers(context -> {
            throw new StartRefused(cause, remedy);
        });
    }

    private static String passwordIn(Path file) throws IOException {
        if (!Files.exists(file)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.writeString(file, Ids.random(PASSWORD_BYTES) + "\n");
            System.err.println("Sign in as admin. The password has been written to " + file);
        }
        return Files.readString(file).strip();
    }

    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }
}
