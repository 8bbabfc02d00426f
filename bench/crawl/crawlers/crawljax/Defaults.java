import com.crawljax.core.CrawljaxRunner;
import com.crawljax.core.configuration.CrawljaxConfiguration;
import java.util.concurrent.TimeUnit;
import java.util.List;

/** Crawljax with no setting but its browser. The arguments are the address and the seconds. */
public final class Defaults {
    public static void main(String[] args) {
        new CrawljaxRunner(CrawljaxConfiguration.builderFor(args[0])
                .setMaximumRunTime(Long.parseLong(args[1]), TimeUnit.SECONDS)
                .setBrowserConfig(Chromium.browser(List.of()))
                .build()).call();
        // The driver's threads would keep the program alive.
        System.exit(0);
    }
}
