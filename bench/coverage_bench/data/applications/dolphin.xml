<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>joulegate</groupId><artifactId>bench-dolphin</artifactId><version>0</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.dolphinscheduler</groupId><artifactId>dolphinscheduler</artifactId>
        <version>2.0.5</version><type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.dolphinscheduler</groupId><artifactId>dolphinscheduler-api</artifactId>
      <version>2.0.5</version>
      <exclusions>
        <!-- Plug-ins with large database drivers, which it finds at run time. -->
        <exclusion><groupId>org.apache.dolphinscheduler</groupId><artifactId>dolphinscheduler-datasource-all</artifactId></exclusion>
      </exclusions>
    </dependency>

    <!-- Its classes use this, which came with the plug-ins. -->
    <dependency>
      <groupId>org.apache.dolphinscheduler</groupId><artifactId>dolphinscheduler-datasource-api</artifactId>
      <version>2.0.5</version>
    </dependency>

    <!-- The AWS SDK asks for whichever version is the newest. -->
    <dependency>
      <groupId>joda-time</groupId><artifactId>joda-time</artifactId>
      <version>2.10.13</version>
    </dependency>

    <!-- For tests. -->
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId>
      <version>3.12.4</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy</artifactId>
      <version>1.11.13</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy-agent</artifactId>
      <version>1.11.13</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId><artifactId>spring-test</artifactId>
    </dependency>
  </dependencies>
</project>
