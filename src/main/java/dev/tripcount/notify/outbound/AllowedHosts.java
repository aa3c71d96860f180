package dev.tripcount.notify.outbound;

import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.StartRefused;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.http.client.InetAddressFilter;
import org.springframework.stereotype.Component;

/**
 * A DNS resolver that returns only public addresses, unless a host is on the allowlist. The HTTP client connects only
 * to the addresses that it returns.
 */
@Component
public class AllowedHosts extends SystemDefaultDnsResolver {
    static final class Refused extends UnknownHostException {
        Refused(String host) {
            super(Words.quoted(host) + " is not a public address. The admin can list it in " + SETTING + ".");
        }
    }

    private static final String SETTING = "tripcount.outbound.allowed-hosts";
    private static final int LAST_PORT = 65_535;

    private final List<String> names;
    private final InetAddressFilter addresses;

    /** @param allowed names, addresses, and ranges such as 10.1.0.0/16 */
    AllowedHosts(@Value("${" + SETTING + ":}") List<String> allowed) {
        this.names = allowed;
        try {
            this.addresses = InetAddressFilter.externalAddresses()
                    .or(allowed.stream()
                            .filter(entry -> entry.matches("[\\d.]+|.*[:/].*"))
                            .toArray(String[]::new));
        } catch (IllegalArgumentException wrong) {
            throw new StartRefused(
                    SETTING + " cannot be " + Words.quoted(String.join(",", allowed)) + ".",
                    "Give host names, addresses or ranges such as 10.1.0.0/16, without a scheme or a port.");
        }
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted = Arrays.stream(super.resolve(host))
                .filter(address -> permits(host, address))
                .toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw new Refused(host);
        }
        return permitted;
    }

    boolean permits(String host, InetAddress address) {
        return addresses.matches(address) || names.stream().anyMatch(host::equalsIgnoreCase);
    }

    /** Validates a user's URL now, rather than when sending. Errors never quote the URL, as it may be secret. */
    public URI checked(String name, @Nullable String given) {
        URI url;
        try {
            url = new URI(String.valueOf(Inputs.text(name, given)));
        } catch (URISyntaxException wrong) {
            throw notAnAddress(name);
        }
        if (!String.valueOf(url.getScheme()).matches("(?i)https?")
                || url.getHost() == null
                || url.getPort() > LAST_PORT) {
            throw notAnAddress(name);
        }
        if (url.getRawUserInfo() != null) {
            throw Problem.badRequest(name + " holds a user name or a password. Remove it.");
        }
        try {
            InetAddress[] unused = resolve(url.getHost());
        } catch (Refused refused) {
            throw Problem.badRequest(String.valueOf(refused.getMessage())).at(name);
        } catch (UnknownHostException notYet) {
            // It may resolve by the time that something is sent.
        }
        return url;
    }

    private static Problem notAnAddress(String name) {
        return Problem.badRequest(name + " must be an address that starts with http:// or https://.");
    }
}
