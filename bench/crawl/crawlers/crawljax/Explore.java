import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.crawljax.core.CrawljaxRunner;
import com.crawljax.core.configuration.CrawlRules;
import com.crawljax.core.configuration.CrawljaxConfiguration;
import com.crawljax.oraclecomparator.OracleComparator;
import com.crawljax.oraclecomparator.comparators.PlainStructureComparator;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Crawljax as a peer. The arguments are the address, the seconds, and the words to keep off. */
public final class Explore {
    public static void main(String[] args) {
        // Its default level logs every step.
        ((Logger) LoggerFactory.getLogger("com.crawljax")).setLevel(Level.WARN);

        CrawljaxConfiguration.CrawljaxConfigurationBuilder builder = CrawljaxConfiguration.builderFor(args[0])
                .setMaximumRunTime(Long.parseLong(args[1]), TimeUnit.SECONDS)
                .setUnlimitedStates()
                .setUnlimitedCrawlDepth()
                .setBrowserConfig(Chromium.browser(Arrays.asList(args).subList(2, args.length)));
        builder.crawlRules()
                .clickDefaultElements()
                .crawlHiddenAnchors(true)
                // Tokens and times would make each reload a new state, from which no path leads back.
                .addOracleComparator(new OracleComparator("structure", new PlainStructureComparator()))
                // A menu that is offered only once is lost with the first state that cannot be reached again.
                .clickOnce(false)
                .clickElementsInRandomOrder(true)
                .setFormFillMode(CrawlRules.FormFillMode.RANDOM);

        new CrawljaxRunner(builder.build()).call();
        // The driver's threads would keep the program alive.
        System.exit(0);
    }
}
