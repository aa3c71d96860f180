package dev.tripcount.web;

import java.util.Optional;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The address in links that leave the server, with no final slash. */
@Component
public class PublicUrl {
    private final Optional<String> setting;

    PublicUrl(@Value("${tripcount.public-url:}") String setting) {
        if (!setting.isBlank() && !setting.matches("(?i)https?://[\\w.:~%/\\[\\]-]+")) {
            throw new StartRefused(
                    "tripcount.public-url is not a web address.",
                    "Give the address at which people open this server, such as https://tripcount.example.com.");
        }
        this.setting = Optional.of(setting.replaceFirst("/+$", "")).filter(url -> !url.isBlank());
    }

    /** The setting, or else this server as the caller sees it. */
    public String get() {
        return setting.orElseGet(Requests::baseUrl);
    }

    /** For use outside a request. */
    public String orElse(String seenEarlier) {
        return setting.orElse(seenEarlier);
    }
}
