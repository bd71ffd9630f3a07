package io.paddock.itests.osgi;

import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import io.paddock.harness.Repository;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.ops4j.pax.exam.Option;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Takes bundles from the distribution's repository, by its features file. */
final class ShippedBundles {
    private static final Path REPOSITORY = Repository.DISTRIBUTION.resolve("repository");

    private ShippedBundles() {}

    /** A default server that reads {@code paddock.cfg} in {@code folder}, and what a test needs beside it. */
    static Option server(Path folder) throws Exception {
        return composite(
                junitBundles(),
                systemPackages(
                        "org.slf4j;org.slf4j.spi;org.slf4j.helpers;org.slf4j.event;version=2.0.20",
                        "org.slf4j;org.slf4j.spi;org.slf4j.helpers;org.slf4j.event;version=1.7.36",
                        "org.apache.zookeeper;org.apache.zookeeper.data;io.paddock.harness"),
                composite(select("""
                        //feature[@name='paddock-base' or @name='paddock-netty' or @name='paddock-server' or @name='digest'
                            or @name='ip' or starts-with(@name, 'reaper-')]/bundle
                        | //bundle[contains(., '/org.apache.felix.configadmin/') or contains(., '/paddock-karaf/')]""")),
                frameworkProperty("karaf.etc").value(folder.toString()));
    }

    /** The bundles that the XPath selects, each at its start level. */
    private static Option[] select(String xpath) throws Exception {
        Path features = Repository.DISTRIBUTION.resolve("features.xml");
        var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(features.toFile());
        var bundles =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(xpath, document, XPathConstants.NODESET);
        return IntStream.range(0, bundles.getLength())
                .mapToObj(i -> provision((Element) bundles.item(i)))
                .toArray(Option[]::new);
    }

    private static Option provision(Element element) {
        String[] parts = element.getTextContent().substring("mvn:".length()).split("/", -1);
        // Only Netty's native libraries have a classifier. They are fragments, which do not start.
        boolean fragment = parts.length > 4;
        String name = parts[1] + "-" + parts[2] + (fragment ? "-" + parts[4] : "") + ".jar";
        Path jar = REPOSITORY.resolve(Path.of(parts[0].replace('.', '/'), parts[1], parts[2], name));
        return bundle(jar.toUri().toString())
                .startLevel(Integer.valueOf(element.getAttribute("start-level")))
                .start(!fragment);
    }
}
