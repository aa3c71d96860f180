package dev.tripcount.notify.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.web.StartRefused;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only sorts literal addresses: nothing is looked up, and nothing is sent. */
class AllowedHostsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "0.0.0.0",
                "10.0.0.1",
                "172.16.0.1",
                "192.168.0.1",
                "169.254.0.1",
                "100.64.0.1",
                "::1",
                "fd00::1",
                "::ffff:10.0.0.1",
                "64:ff9b::a00:1"
            })
    void byDefaultOnlyPublicAddressesAre(String address) throws UnknownHostException {
        assertThat(new AllowedHosts(List.of()).permits("forge.test", InetAddress.getByName(address)))
                .isFalse();
    }

    @Test
    void aNameOrARangeCanBeAllowed() throws UnknownHostException {
        AllowedHosts hosts = new AllowedHosts(List.of("forge.test", "10.1.0.0/16"));
        assertThat(hosts.permits("Forge.Test", InetAddress.getByName("10.2.0.1")))
                .isTrue();
        assertThat(hosts.permits("other.test", InetAddress.getByName("10.1.0.1")))
                .isTrue();
        assertThat(hosts.permits("other.test", InetAddress.getByName("10.2.0.1")))
                .isFalse();
        assertThat(hosts.permits("other.test", InetAddress.getByName("100.128.0.1")))
                .isTrue();
    }

    @Test
    void anAddressWithASchemeStopsTheStart() {
        assertThatThrownBy(() -> new AllowedHosts(List.of("https://forge.test")))
                .isInstanceOf(StartRefused.class);
    }
}
