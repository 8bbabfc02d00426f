import com.crawljax.browser.EmbeddedBrowser;
import com.crawljax.browser.WebDriverBackedEmbeddedBrowser;
import com.crawljax.core.configuration.BrowserConfiguration;
import com.crawljax.core.configuration.CrawlRules;
import com.google.common.collect.ImmutableSortedSet;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** The browser that the system property "chromium" names, through the installed driver. */
public final class Chromium {
    /** It keeps off the addresses and controls that have one of the avoided words. */
    public static BrowserConfiguration browser(List<String> avoided) {
        return new BrowserConfiguration(EmbeddedBrowser.BrowserType.CHROME_HEADLESS, 1, () -> launch(avoided));
    }

    private static EmbeddedBrowser launch(List<String> avoided) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(System.getProperty("chromium"))
                .addArguments("--headless", "--no-sandbox", "--window-size=1366,900", "--remote-allow-origins=*")
                .addArguments("--disable-background-networking", "--disable-component-update", "--no-proxy-server");
        return WebDriverBackedEmbeddedBrowser.withDriver(
                new PatientDriver(options, avoided),
                ImmutableSortedSet.of(),
                CrawlRules.DEFAULT_WAIT_AFTER_EVENT,
                CrawlRules.DEFAULT_WAIT_AFTER_RELOAD);
    }

    /** Waits after each load for something to click. Crawljax would take a single-page app for its loading screen. */
    private static final class PatientDriver extends ChromeDriver {
        private static final Duration START_TIME = Duration.ofSeconds(10);

        private final List<String> avoided;

        PatientDriver(ChromeOptions options, List<String> avoided) {
            super(options);
            this.avoided = avoided;
        }

        /** Crawljax logs itself out in spite of a dontClick rule, so the element that it is about to use is checked. */
        @Override
        public WebElement findElement(By locator) {
            WebElement element = super.findElement(locator);
            boolean isControl = List.of("a", "button", "input").contains(element.getTagName());
            if (isControl && isAvoided(element.getDomProperty("outerHTML"))) throw new NoSuchElementException("avoided");
            return element;
        }

        private boolean isAvoided(String text) {
            return avoided.stream().anyMatch(text.toLowerCase()::contains);
        }

        @Override
        public void get(String url) {
            if (isAvoided(url)) return;
            super.get(url);
            manage().timeouts().implicitlyWait(START_TIME);
            // Plain text and images will get nothing to click.
            findElements(By.cssSelector("a[href], button, input, body > :is(pre, img):first-child"));
            manage().timeouts().implicitlyWait(Duration.ZERO);
        }
    }
}
