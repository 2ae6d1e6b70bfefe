# One volume outlives every pod. Each server has its own folder on it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hungergames-data
spec:
  accessModes: [ReadWriteMany] # name a storageClassName whose file locks work between nodes
  resources:
    requests:
      storage: 5Gi
---
# Delivers what dead pods left in their journals, and clears their folders away.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: hungergames-deliver
spec:
  schedule: "*/5 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0 # the next run is the retry
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: deliver
              image: hungergames:0.2.0 # as in fleet.yaml
              command: [hungergames, db, deliver, /servers]
              env:
                - name: HG_DATABASE_URL
                  valueFrom:
                    secretKeyRef:
                      name: hungergames
                      key: database-url
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: config
                  mountPath: /config
                - name: data
                  mountPath: /servers
                  subPath: servers
          volumes:
            - name: config
              configMap:
                name: hungergames
            - name: data
              persistentVolumeClaim:
                claimName: hungergames-data
