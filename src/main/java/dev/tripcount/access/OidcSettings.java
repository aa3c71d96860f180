package dev.tripcount.access;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code tripcount.oidc} settings.
 *
 * @param name of the provider, on the sign-in page
 * @param recheck how long a session goes on before the provider is asked for its groups again
 */
@ConfigurationProperties(prefix = "tripcount.oidc", ignoreUnknownFields = false)
record OidcSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("tripcount") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue("single sign-on") String name,
        @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue("5m") Duration recheck) {

    boolean isOn() {
        return !issuer.isEmpty();
    }

    @Override
    public String toString() {
        return issuer;
    }
}
