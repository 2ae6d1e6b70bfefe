# The game servers. See docs/hosting/reference/fleets.md, which also makes the secret that they need.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hungergames
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: minecraft
          portPolicy: None # no port on the node: Velocity connects to the pod's address
          containerPort: 25565
          protocol: TCP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 6
      eviction:
        safe: OnUpgrade # a round can outlast the 10 minutes that a cluster autoscaler waits
      template:
        metadata:
          labels:
            app: hungergames
        spec:
          terminationGracePeriodSeconds: 1260 # shutdown_wait, and a minute
          # Kubernetes makes a subPath as root, and does not apply fsGroup to a shared volume.
          initContainers:
            - name: data-folder
              image: hungergames:0.2.0 # as below
              command: [install, -d, -o, "10001", /volume/servers, "/volume/servers/$(POD_NAME)"]
              env:
                - name: POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
              securityContext:
                runAsUser: 0
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                  add: [CHOWN, DAC_OVERRIDE, FOWNER]
              volumeMounts:
                - name: data
                  mountPath: /volume
          containers:
            - name: server
              image: hungergames:0.2.0 # push the Dockerfile's image, and name it here
              env:
                - name: POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
                - name: HG_DATABASE_URL
                  valueFrom:
                    secretKeyRef:
                      name: hungergames
                      key: database-url
              resources:
                requests:
                  cpu: 500m
                  memory: 512Mi
                limits:
                  memory: 1Gi # and none on CPU, as throttling would stall the tick
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: config
                  mountPath: /config
                - name: secret
                  mountPath: /secret
                - name: data
                  mountPath: /data
                  subPathExpr: servers/$(POD_NAME)
                - name: data
                  mountPath: /data/maps
                  subPath: maps
                  readOnly: true
          volumes:
            - name: config
              configMap:
                name: hungergames
            - name: secret
              secret:
                secretName: hungergames
                items:
                  - key: forwarding.secret
                    path: forwarding.secret
            - name: data
              persistentVolumeClaim:
                claimName: hungergames-data
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: hungergames
spec:
  fleetName: hungergames
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
---
# A forwarded login is signed but not encrypted, so only Velocity may reach the servers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hungergames
spec:
  podSelector:
    matchLabels:
      app: hungergames
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: velocity
      ports:
        - port: 25565
